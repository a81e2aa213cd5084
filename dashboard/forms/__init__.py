"""The organiser's forms. They gather what is typed; the auditor checks it."""
