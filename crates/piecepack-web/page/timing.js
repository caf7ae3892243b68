// Waiting.

/**
 * Resolves after `milliseconds`, or as soon as `signal` aborts.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal?.addEventListener("abort", end);
  });
}

/**
 * Milliseconds to wait after so many failures. The spread keeps pages from all returning at once.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(5000, 200 * 2 ** failures) * (0.75 + Math.random() / 2);
}
