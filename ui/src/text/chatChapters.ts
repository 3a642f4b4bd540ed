export const chapters = {
  title: "Chapters",
  about: "When you ask about the whole chat, the model is shown chapters of what it no longer reads.",
  none: "There are no chapters yet.",
  untitled: "Nothing that you wrote",
  released: "Before a fresh start",
  edited: "Edited by you",
  withheld: "The model is not shown this note, since it was written from a message that is now hidden.",
  note: "Note on this chapter",
  addNote: "Add a note",
  editNote: "Edit the note",
  takeBack: "Undo my edits",
};
