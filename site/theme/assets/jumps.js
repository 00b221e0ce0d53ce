// Material fetches the first address that it hears of, even if only the fragment is new. That would
// redraw the page, and end any run on it. To hide such jumps, this must listen before Material does.
{
  let firstPage = location.pathname;
  addEventListener("DOMContentLoaded", () => window.location$?.subscribe(() => (firstPage = null)));
  addEventListener("popstate", (event) => {
    if (location.pathname === firstPage) event.stopImmediatePropagation();
  });
}
