// Copies the link in the Share sheet.

// The clipboard API is missing on plain http, which is how a lecture room is served.
export function copyLink(dialog) {
  const link = dialog.querySelector("[data-link-to-copy]");
  link?.select();
  dialog.classList.toggle("copied", Boolean(link) && document.execCommand("copy"));
}

// At once, since the sheet may be closed before its new link has come.
export function copyWithoutTable(dialog) {
  const link = dialog.querySelector("[data-link-to-copy]");
  link.value = link.value.replace(/&table=[^&]*/, "");
  copyLink(dialog);
}
