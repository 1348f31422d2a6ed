// Makes an element's children match new markup while keeping the elements that can stay, so that
// focus, a drag in progress and CSS transitions all survive a change of scene.

const template = document.createElement("template");

// The `held` fields have values that are still on their way.
export function morph(element, html, held = []) {
  template.innerHTML = html;
  morphChildren(element, template.content);
  for (const field of element.querySelectorAll("input, select")) if (!held.includes(field)) showValue(field);
}

const keyOf = (node) => node.getAttribute?.("data-key");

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
  if (old.isEqualNode(fresh)) return;
  if (old.getAttribute("name") !== fresh.getAttribute("name")) old.typedIn = false;
  // data-keep marks an element whose insides belong to the viewer or to plotly.
  const keep = old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!keep) morphChildren(old, fresh);
}

// Once a field has been used, it no longer follows its markup by itself.
function showValue(field) {
  const editing = field === document.activeElement && (field.dragged || field.typedIn);
  if (editing || field.closest("[data-keep]")) return;
  if (field.type === "checkbox") return void (field.checked = field.defaultChecked);
  const value = field.defaultValue ?? (field.querySelector("[selected]") ?? field.options[0])?.value;
  if (field.value !== value) field.value = value;
}
