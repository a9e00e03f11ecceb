"""The GM's screen: one more front end on the door. It draws panels, and its buttons write lines."""
