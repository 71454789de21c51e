// This runs at the end of simcord's app.js, whose `state`, `actions` and `ui` it uses.
document.title = "Gamenight playground";

// Discord counts "in 40 seconds" down by itself, and simcord draws it only once.
setInterval(() => {
  const wording = new Intl.RelativeTimeFormat(state.profile.locale, { numeric: "auto" });
  for (const time of document.querySelectorAll("time.discord-timestamp")) {
    const isDateOrHour = /\d:\d|\d{4}/.test(time.textContent);
    const seconds = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
    if (isDateOrHour || Math.abs(seconds) >= 3600) continue;
    time.textContent =
      Math.abs(seconds) < 60
        ? wording.format(seconds, "second")
        : wording.format(Math.round(seconds / 60), "minute");
  }
}, 250);

// simcord reports on every press. Only a lost connection is worth a line.
setInterval(() => {
  ui.action.hidden = !state.closed && !["error", "uncertain"].includes(state.transport.state);
}, 250);

// simcord drops what is sent while it is busy, as it is just after the window changes size.
let submitting;
function submitWhenFree(form) {
  clearTimeout(submitting);
  if (actions.admissionBlocked()) submitting = setTimeout(submitWhenFree, 50, form);
  else if (form.querySelector(".command-chip")) form.requestSubmit();
}

// Enter sends a command, as in Discord, unless an option has been picked with the arrows.
let lastKey = "";
addEventListener(
  "keydown",
  (event) => {
    const isSending = event.key === "Enter" && !lastKey.startsWith("Arrow");
    lastKey = event.key;
    // A redraw replaces the command that is waiting, and leaves the focus nowhere.
    const command = document.querySelector(".command-chip");
    if (isSending && command && [command, document.body].includes(event.target)) {
      event.preventDefault();
      event.stopPropagation();
      submitWhenFree(command.closest("form"));
    }
  },
  { capture: true },
);

// simcord is left short of the newest message when one grows, or after a switch of player.
let isFollowing = true;
ui.viewer.addEventListener("change", () => (isFollowing = true));
for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  ui.timeline.addEventListener(gesture, () => (isFollowing = false), { passive: true });
}
addEventListener("submit", () => (isFollowing = true), { capture: true });
ui.timeline.addEventListener(
  "click",
  (event) => (isFollowing = Boolean(event.target.closest("button:not([aria-haspopup])"))),
  { capture: true },
);
ui.timeline.addEventListener("scrollend", () => {
  const { scrollHeight, scrollTop, clientHeight } = ui.timeline;
  isFollowing ||= scrollHeight - scrollTop - clientHeight < 4;
});
setInterval(() => {
  if (isFollowing) ui.timeline.scrollTop = ui.timeline.scrollHeight;
}, 250);
