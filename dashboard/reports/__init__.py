"""After the lesson: who has understood, the marks, and the documents to hand out."""
