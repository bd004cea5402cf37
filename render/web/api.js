// Requests to the server that sent the page. Paths are relative, so that a proxy may serve it in a folder.
/** @import { Surface } from "./answers.js" */

/**
 * Throws the server's own message if it refuses.
 * @param {string} path
 * @param {URLSearchParams} [parameters]
 * @param {AbortSignal} [signal]
 */
export async function get(path, parameters, signal) {
  const response = await fetch(parameters ? `${path}?${parameters}` : path, { signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is bynine serve still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw new Error(refusal?.error.message ?? `The server answered with status ${response.status}.`);
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} signal
 * @returns {Promise<Surface>}
 */
export async function getSurface(parameters, signal) {
  const buffer = await (await get("api/surface", parameters, signal)).arrayBuffer();
  const lineEnd = new Uint8Array(buffer).indexOf("\n".charCodeAt(0));
  const surface = JSON.parse(new TextDecoder().decode(buffer.slice(0, lineEnd)));
  if (surface.raster) surface.raster.seconds = new Float32Array(buffer.slice(lineEnd + 1));
  return surface;
}

/**
 * Keeps one request of a kind in flight. Of those that come meanwhile, only the newest is sent.
 * @template T
 */
export class Latest {
  /** @type {AbortController | null} */
  #flying = null;
  /** @type {((signal: AbortSignal) => Promise<T>) | null} */
  #next = null;

  /**
   * @param {(answer: T) => void} onAnswer
   * @param {(message: string) => void} onError
   * @param {(busy: boolean) => void} [onBusy]
   */
  constructor(onAnswer, onError, onBusy) {
    this.onAnswer = onAnswer;
    this.onError = onError;
    this.onBusy = onBusy;
  }

  /**
   * @param {(signal: AbortSignal) => Promise<T>} request
   * @param {boolean} [patient] lets the one in flight land, or the map would not move during a drag
   */
  ask(request, patient = false) {
    if (!patient) this.cancel();
    this.#next = request;
    if (!this.#flying) void this.#fly();
  }

  cancel() {
    this.#next = null;
    this.#flying?.abort();
  }

  async #fly() {
    this.onBusy?.(true);
    while (this.#next) {
      const request = this.#next;
      const { signal } = (this.#flying = new AbortController());
      this.#next = null;
      try {
        const answer = await request(signal);
        if (!signal.aborted) this.onAnswer(answer);
      } catch (error) {
        if (!signal.aborted) this.onError(messageOf(error));
      }
    }
    this.#flying = null;
    this.onBusy?.(false);
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
