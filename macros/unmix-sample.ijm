// Unmixes the sample image, and prints each component's mean intensity.
run("Open Sample");
run("Unmix Spectra...", "method=auto rank=auto");
selectImage("lambda-stack abundances");
for (channel = 1; channel <= nSlices; channel++) {
    Stack.setChannel(channel);
    print(Property.getSliceLabel() + ": " + getValue("Mean"));
}
