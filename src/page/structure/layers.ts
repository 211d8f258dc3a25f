/** A dialog is a layer of its own: the rows and regions of the page end at it. */
export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal';
