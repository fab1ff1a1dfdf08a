
// Added to simcord's script: each new card is brought into view, from its top if it is taller than the window.
{
  const list = document.getElementById("channel-message-list");
  const timeline = document.getElementById("channel-timeline");
  const app = document.getElementById("preview-app");
  let shown = null;
  const follow = () => {
    const last = list.lastElementChild;
    // simcord puts the scroll back while it is drawing.
    if (!last || last === shown || app.getAttribute("aria-busy") === "true") return;
    shown = last;
    timeline.scrollTop = timeline.scrollHeight;
    if (last.offsetHeight > timeline.clientHeight) timeline.scrollTop -= last.offsetHeight - timeline.clientHeight;
    // At once, or simcord goes back to the place that it last noted.
    timeline.dispatchEvent(new Event("scroll"));
  };
  new MutationObserver(follow).observe(app, { attributeFilter: ["aria-busy"], childList: true, subtree: true });
}
