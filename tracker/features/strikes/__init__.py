"""`attack`, in every game. Where the book leaves the harm to the GM, it is a strike."""
