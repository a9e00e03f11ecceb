"""The GM's desk: a line goes in and an answer comes out, whatever the line is typed on."""
