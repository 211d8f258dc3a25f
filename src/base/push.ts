/** A global of our isolated world, on the channels by which a page runtime can speak without being asked. */
export const PUSH_FUNCTION = '__tsaaganPush';

/** Begins what the badge pushes. */
export const BADGE_PUSH = 'badge:';

/** Begins what a page pushes of a person who shows a task. */
export const GESTURE_PUSH = 'gesture:';
