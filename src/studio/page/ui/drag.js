// Follows a pointer from where it went down until it is let go.

/** Pixels that a click may slip by. */
const SLACK = 3;

/**
 * @param {PointerEvent} down
 * @param {{move: (event: PointerEvent) => void, end?: (moved: boolean) => void}} handlers
 */
export function drag(down, { move, end }) {
  if (down.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let moved = false;

  const finish = () => {
    listening.abort();
    end?.(moved);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLACK;
    if (moved) move(event);
  };
  /** @type {Element} */ (down.currentTarget).setPointerCapture(down.pointerId);
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", finish, options);
}

/** How much a turn of the wheel, or a pinch, magnifies. @param {WheelEvent} event */
export function wheelZoom({ deltaY, deltaMode, ctrlKey }) {
  const pixels = deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * 30;
  return Math.exp(-pixels * (ctrlKey ? 0.01 : 0.002));
}

/** Which way an arrow key points, with y upward. @param {KeyboardEvent} event @returns {[number, number] | undefined} */
export function arrowOf({ key }) {
  /** @type {Record<string, [number, number]>} */
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  return arrows[key];
}
