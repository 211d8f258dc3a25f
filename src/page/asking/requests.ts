import type { Asked } from '../protocol/core.js';

/** The hook, in the page's own world, tells by this event what the page is waiting for a person to answer. */
export const ASKED_EVENT = 'tsaagan:asked';
/** Makes the hook tell it again, for a runtime that came after the question. */
export const RECALL_EVENT = 'tsaagan:recall-asked';

const permission = (message: string, ...permissions: string[]): Omit<Asked, 'id'> => ({
  type: 'permission',
  message,
  permissions,
});

/** Only a key of this table crosses between the worlds, so a page that forges the event can name nothing else. */
export const REQUESTS = {
  location: permission('Know your location', 'geolocation'),
  notifications: permission('Show notifications', 'notifications'),
  camera: permission('Use your camera', 'camera'),
  microphone: permission('Use your microphone', 'microphone'),
  cameraAndMicrophone: permission('Use your camera and microphone', 'camera', 'microphone'),
  clipboard: permission('See what is on the clipboard', 'clipboard-read'),
  open: { type: 'file', message: 'Open a file' },
  folder: { type: 'file', message: 'Choose a folder' },
  save: { type: 'file', message: 'Save a file', saves: true },
} satisfies Record<string, Omit<Asked, 'id'>>;

export type RequestName = keyof typeof REQUESTS;
