// A value kept in the browser. Where storage is blocked or full, it lasts as long as the page.

export function stored(name, storage = "localStorage") {
  let unsaved;
  return {
    load() {
      try {
        return unsaved ?? JSON.parse(window[storage].getItem(name)) ?? {};
      } catch {
        return {};
      }
    },
    save(value) {
      try {
        window[storage].setItem(name, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
