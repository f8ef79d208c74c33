// Unmixes every image in a folder with one set of spectra. It needs no display:
//   ./unmix imagej -batch macros/unmix-folder.ijm "IMAGES|RESULTS"
// Run from the menu, it asks for the two folders.
folders = split(getArgument(), "|");
if (folders.length != 2)
    folders = newArray(getDirectory("Folder of images"), getDirectory("Folder for the results"));
run("Batch...", "folder=[" + folders[0] + "] out=[" + folders[1] + "]");
