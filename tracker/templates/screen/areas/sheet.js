// Printing a sheet, which is a page of its own in a frame.
TAPS.printSheet = () => pane.querySelector("iframe").contentWindow.print();
