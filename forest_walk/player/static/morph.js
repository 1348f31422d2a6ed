// Makes an element's children match new markup while keeping the elements that can stay, so that
// focus, a drag in progress and CSS transitions all survive a change of scene.

const template = document.createElement("template");

export function morph(element, html) {
  template.innerHTML = html;
  morphChildren(element, template.content);
}

const keyOf = (node) => node.dataset?.key;

function morphChildren(parent, model) {
  const keyed = new Map([...parent.children].filter(keyOf).map((child) => [keyOf(child), child]));
  const wanted = new Set([...model.children].map(keyOf));
  for (const [key, child] of keyed) if (!wanted.has(key)) child.remove();
  let cursor = parent.firstChild;
  for (const fresh of [...model.childNodes]) {
    const reusable = cursor && !keyOf(cursor) && cursor.nodeName === fresh.nodeName;
    const old = keyOf(fresh) ? keyed.get(keyOf(fresh)) : reusable && cursor;
    if (old && old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old || fresh, cursor);
    if (old) update(old, fresh);
  }
  while (cursor) {
    const surplus = cursor;
    cursor = cursor.nextSibling;
    surplus.remove();
  }
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  // data-keep marks an element whose insides belong to the viewer or to plotly.
  const keep = old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep");
  const editing = old === document.activeElement && (old.dragged || old.typedIn);
  const value = fresh.value;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (keep) return;
  morphChildren(old, fresh);
  if (old.matches("input, select") && !editing && old.value !== value) old.value = value;
}
