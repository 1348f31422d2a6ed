// Whatever must scroll shows what the step is about, and can be reached with Tab.

const SCROLLERS = ".panels, .panel-body, .tabs";

export const scrolls = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

// Everything is measured before anything is changed, so that the page is laid out only once.
export function arrangeScrolling(root, { reveal, fromTop }) {
  const boxes = [...root.querySelectorAll(SCROLLERS)];
  const scrolling = boxes.filter(scrolls);
  for (const box of reveal ? scrolling : []) {
    const focus = focusIn(box);
    if (focus) revealFocus(box, focus);
    else if (fromTop) box.scrollTo(0, 0);
  }
  for (const box of boxes.filter((box) => !box.matches(".tabs"))) {
    if (scrolling.includes(box)) box.tabIndex = 0;
    else if (box.tabIndex === 0) box.tabIndex = -1;
  }
}

function focusIn(box) {
  if (box.matches(".tabs")) return box.querySelector("[aria-current]");
  // Of the marks in a phone's column of panels, only a hint, a mark or a solution may draw it away from the top.
  const replies = box.querySelectorAll(".attempt [data-focus], .solution > :first-child, [data-reply]");
  return replies[replies.length - 1] ?? (!box.matches(".panels") && box.querySelector("[data-focus]"));
}

// Scrolls one box, never the page.
function revealFocus(box, focus) {
  // A node that is still gliding is measured where it will stop.
  focus.getAnimations().forEach((animation) => animation.finish());
  const [mark, view] = [focus.getBoundingClientRect(), box.getBoundingClientRect()];
  const overshoot = (start, end, size) => {
    const margin = Math.min(80, Math.max(0, (view[size] - mark[size]) / 2));
    return Math.min(0, mark[start] - margin - view[start]) || Math.max(0, mark[end] + margin - view[end]);
  };
  box.scrollBy(overshoot("left", "right", "width"), overshoot("top", "bottom", "height"));
}
