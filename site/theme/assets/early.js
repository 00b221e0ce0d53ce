// A tool is drawn before its script arrives. What is done to it meanwhile is kept for main.js.
window.conkersEarly = [];
for (const type of ["click", "input"]) {
  document.addEventListener(type, ({ target }) => {
    const control = type === "click" ? target.closest?.("button") : target;
    if (control?.closest("[data-tool]:not([data-mounted])")) {
      window.conkersEarly.push({ type, control, value: control.value, checked: control.checked });
    }
  });
}
