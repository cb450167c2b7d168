// Plays the sounds that the game has synthesised.

/** @type {{ context: AudioContext, limiter: AudioNode } | undefined} */
let output;
/** @type {Map<number, AudioBuffer>} */
const buffers = new Map();
/** @type {{ sound: number, source: AudioBufferSourceNode, gain: GainNode }[]} The oldest first. */
let voices = [];
let limits = { rate: 0, mostVoices: 0, mostOfOneSound: 0 };

/**
 * @param {number} rate
 * @param {number} mostVoices
 * @param {number} mostOfOneSound
 */
export function setUp(rate, mostVoices, mostOfOneSound) {
  limits = { rate, mostVoices, mostOfOneSound };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, start, { capture: true });
}

/** A browser allows this only during a click or a key, and a phone stops it for a call. */
function start() {
  if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
  if (!output) {
    const context = new AudioContext();
    const limiter = new DynamicsCompressorNode(context, { threshold: -3, knee: 2, ratio: 20, release: 0.15 });
    limiter.connect(context.destination);
    output = { context, limiter };
  }
  // A game without sound is still a game.
  output.context.resume().catch(() => {});
}

/**
 * Fades the oldest of the `rivals` out, if there are so many.
 * @param {typeof voices} rivals
 * @param {number} most
 */
function makeRoom(rivals, most) {
  if (rivals.length < most) return;
  const [oldest] = rivals;
  const now = oldest.gain.context.currentTime;
  oldest.gain.gain.setTargetAtTime(0, now, 0.002);
  oldest.source.stop(now + 0.02);
  voices = voices.filter((voice) => voice !== oldest);
}

/**
 * @param {number} sound
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} speed
 * @param {number} volume
 */
export function play(sound, samples, speed, volume) {
  if (!output) return;
  let buffer = buffers.get(sound);
  if (!buffer) {
    buffer = new AudioBuffer({ length: samples.length, sampleRate: limits.rate });
    buffer.copyToChannel(samples, 0);
    buffers.set(sound, buffer);
  }
  makeRoom(voices.filter((voice) => voice.sound === sound), limits.mostOfOneSound);
  makeRoom(voices, limits.mostVoices);
  const source = new AudioBufferSourceNode(output.context, { buffer, playbackRate: speed });
  const gain = new GainNode(output.context, { gain: volume });
  source.connect(gain).connect(output.limiter);
  source.onended = () => (voices = voices.filter((voice) => voice.source !== source));
  source.start();
  voices.push({ sound, source, gain });
}
