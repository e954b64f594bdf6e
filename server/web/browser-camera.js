// This browser's own camera, sent to the server frame by frame.

import { complain, openSocket } from "./api.js";

const REMEMBERED = "camera";
const REPLACED = 4000;
const RECONNECT_MS = 1000;
const FRAME_MS = 33;

/** @type {Record<string, string>} */
const REASONS = {
  NotAllowedError: "This page is not allowed to use the camera. Allow it in the address bar.",
  NotReadableError: "The camera is in use by another program.",
};

/** @type {MediaStream | null} */
let stream = null;

/**
 * @param {string} [deviceId]
 * @returns {Promise<boolean>} whether it started
 */
export async function startBrowserCamera(deviceId = "") {
  stopBrowserCamera();
  const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
  const video = document.createElement("video");
  try {
    stream = await navigator.mediaDevices.getUserMedia({
      video: { ...which, width: { ideal: 1280 }, height: { ideal: 720 } },
    });
    Object.assign(video, { srcObject: stream, muted: true, playsInline: true });
    await video.play();
  } catch (error) {
    const name = error instanceof Error ? error.name : "";
    complain(REASONS[name] ?? "This browser found no camera.");
    return false;
  }
  sessionStorage.setItem(REMEMBERED, deviceId);
  send(video, stream);
  return true;
}

export function stopBrowserCamera() {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  sessionStorage.removeItem(REMEMBERED);
}

/** After a reload, the tab that was the camera carries on. */
export function resumeBrowserCamera() {
  const deviceId = sessionStorage.getItem(REMEMBERED);
  if (deviceId !== null) startBrowserCamera(deviceId);
}

/** Browsers name their cameras only once one has been allowed. */
export async function browserCameras() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return devices.filter((device) => device.kind === "videoinput" && device.label);
}

/**
 * One frame is on its way at a time, so the server always gets the newest.
 * @param {HTMLVideoElement} video
 * @param {MediaStream} source
 */
function send(video, source) {
  const socket = openSocket("ws/camera");
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  let sentAt = 0;

  function capture() {
    if (!source.active) return socket.close();
    sentAt = performance.now();
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
    }
    context?.drawImage(video, 0, 0);
    // Not toBlob, which waits for the browser to be idle and can stall for a second.
    const text = atob(canvas.toDataURL("image/jpeg", 0.85).split(",")[1]);
    const message = new Uint8Array(8 + text.length);
    new DataView(message.buffer).setFloat64(0, sentAt / 1000, true);
    for (let at = 0; at < text.length; at++) message[8 + at] = text.charCodeAt(at);
    socket.send(message);
  }

  socket.onopen = capture;
  socket.onmessage = () => setTimeout(capture, sentAt + FRAME_MS - performance.now());
  socket.onclose = ({ code }) => {
    if (source !== stream) return;
    if (code === REPLACED || !source.active) stopBrowserCamera();
    else setTimeout(() => source === stream && send(video, source), RECONNECT_MS);
  };
}
