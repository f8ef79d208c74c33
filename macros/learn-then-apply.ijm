// Learns spectra in the middle of the sample image and saves them, then applies them to all of it.
// The argument, if there is one, is the folder to save them in.
folder = getArgument();
if (folder == "")
    folder = getDirectory("Folder for the spectra");
setBatchMode(true);
run("Open Sample");
source = getImageID();
makeRectangle(getWidth() / 8, getHeight() / 8, getWidth() * 3 / 4, getHeight() * 3 / 4);
run("Unmix Spectra...", "mask=selection out=[" + folder + "]");
selectImage(source);
run("Apply Spectra...", "spectra=[" + folder + "] fractions");
setBatchMode("show");
setBatchMode(false);
