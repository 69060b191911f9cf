// Follow the newest message. Its own "jump to latest" button also fetches what is not loaded.
{
  const list = document.getElementById("channel-message-list");
  const timeline = document.getElementById("channel-timeline");
  const jump = document.getElementById("new-messages");
  let newest = null;
  let following = false;

  const follow = () => {
    if (following) timeline.scrollTop = timeline.scrollHeight;
  };
  new MutationObserver(() => {
    const last = [...list.querySelectorAll("[data-message-id]")].at(-1)?.dataset.messageId;
    if (last !== newest) following = true;
    newest = last;
    requestAnimationFrame(follow);
  }).observe(list, { childList: true, subtree: true });
  const sizes = new ResizeObserver(() => requestAnimationFrame(follow));
  sizes.observe(list);
  sizes.observe(timeline);
  for (const gesture of ["wheel", "touchmove", "keydown"]) {
    timeline.addEventListener(gesture, () => (following = false), { passive: true });
  }
  new MutationObserver(() => {
    if (following && !jump.hidden && window.simcordPreview?.ready) jump.click();
  }).observe(jump, { attributes: true, attributeFilter: ["hidden"] });
}
