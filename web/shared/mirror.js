// Keeps the presenter's window and the audience's in step, through storage as Marp does with the slide number.

/** @type {Map<string, Record<string, (...values: any[]) => unknown>>} */
const receivers = new Map();
let channel = "";

/** @param {string} name Shared by the windows that show one presentation. */
export function joinWindows(name) {
  channel = `lessonkit-mirror-${name}`;
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== channel || !newValue) return;
    const [receiver, action, values] = JSON.parse(newValue);
    receivers.get(receiver)?.[action](...values);
  });
}

/** @param {unknown} message */
function send(message) {
  if (!channel) return;
  try {
    localStorage.setItem(channel, JSON.stringify(message));
    localStorage.removeItem(channel);
  } catch {
    // Without storage Marp has no presenter view either.
  }
}

/**
 * Returns the same actions, made to happen in the other window too. Their arguments must survive JSON.
 * @template {Record<string, (...values: any[]) => unknown>} Actions
 * @param {string} name
 * @param {Actions} actions
 */
export function mirrored(name, actions) {
  receivers.set(name, actions);
  const sending = Object.entries(actions).map(([action, perform]) => [
    action,
    (/** @type {unknown[]} */ ...values) => {
      send([name, action, values]);
      perform(...values);
    },
  ]);
  return /** @type {Actions} */ (Object.fromEntries(sending));
}
