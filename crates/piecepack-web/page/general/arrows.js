// Moving the focus with the arrow keys.

/** @type {Record<string, [number, number] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Moves the focus to the nearest of `choices` in the direction of an arrow key.
 * @param {KeyboardEvent} event
 * @param {Iterable<HTMLElement | SVGElement>} choices
 */
export function followArrow(event, choices) {
  const way = WAYS[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey || !(event.target instanceof Element)) return;
  event.preventDefault();
  const [x, y] = middle(event.target);
  const ahead = [...choices].flatMap((choice) => {
    const [toX, toY] = middle(choice);
    const along = (toX - x) * way[0] + (toY - y) * way[1];
    const aside = Math.abs((toX - x) * way[1] + (toY - y) * way[0]);
    // Straying from the row or column counts for more than distance along it.
    return along > 8 ? { choice, cost: along + 3 * aside } : [];
  });
  ahead.sort((a, b) => a.cost - b.cost)[0]?.choice.focus();
}
