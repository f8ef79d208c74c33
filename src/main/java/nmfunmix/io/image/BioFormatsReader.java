package nmfunmix.io.image;

import ij.IJ;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import nmfunmix.cube.store.Unreadable;
import org.jspecify.annotations.Nullable;

/**
 * Bio-Formats' reader on one file, called by reflection because it is not on Maven Central. It is
 * the running Fiji's, or is loaded from the jars of an installed one.
 */
final class BioFormatsReader implements AutoCloseable {
  /** Loading Bio-Formats takes seconds, so a batch does it once for a Fiji folder. */
  private static final Map<Path, ClassLoader> BORROWED = new HashMap<>();

  private final Object reader;
  private final @Nullable Object metadata;

  BioFormatsReader(Path file, @Nullable Path fiji) throws IOException {
    ClassLoader loader = fiji == null ? IJ.getClassLoader() : borrow(fiji);
    try {
      // This wrapper gives each channel of an RGB image as a plane of its own.
      reader = loader.loadClass("loci.formats.ChannelSeparator").getConstructor().newInstance();
      if (fiji != null) { // Its log would go to standard output.
        Class<?> log = loader.loadClass("loci.common.DebugTools");
        log.getMethod("setRootLevel", String.class).invoke(null, "OFF");
      }
      Class<?> tools = loader.loadClass("loci.formats.MetadataTools");
      metadata = tools.getMethod("createOMEXMLMetadata").invoke(null);
      if (metadata != null) {
        Class<?> store = loader.loadClass("loci.formats.meta.MetadataStore");
        reader.getClass().getMethod("setMetadataStore", store).invoke(reader, metadata);
      }
    } catch (ClassNotFoundException e) {
      throw new Unreadable(
          fiji == null
              ? "its format needs Bio-Formats; open it in Fiji, or add --fiji with Fiji's folder"
              : "there is no Bio-Formats in " + fiji + "; give the folder that holds Fiji's jars");
    } catch (ReflectiveOperationException | LinkageError e) {
      throw failed(e);
    }
    call("setFlattenedResolutions", false); // The levels of a pyramid are not series.
    try {
      call("setId", file.toAbsolutePath().toString());
    } catch (Unreadable e) {
      close();
      throw e;
    }
  }

  /** Calls a method of loci.formats.IFormatReader. */
  @Nullable Object call(String method, Object... arguments) {
    return callOn(reader, method, arguments);
  }

  int number(String method, Object... arguments) {
    return (Integer) Objects.requireNonNull(call(method, arguments));
  }

  /** The file's metadata as an OME document. */
  String omeXml() {
    return Objects.toString(metadata == null ? null : callOn(metadata, "dumpXML"), "<OME/>");
  }

  @Override
  public void close() {
    call("close");
  }

  private static @Nullable Object callOn(Object target, String method, Object... arguments) {
    Class<?>[] types =
        Arrays.stream(arguments)
            .map(
                a ->
                    a instanceof Integer
                        ? int.class
                        : a instanceof Boolean ? boolean.class : String.class)
            .toArray(Class<?>[]::new);
    try {
      return target.getClass().getMethod(method, types).invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw failed(e);
    }
  }

  private static Unreadable failed(Throwable failure) {
    Throwable cause =
        failure instanceof InvocationTargetException e ? e.getTargetException() : failure;
    String words = Objects.toString(cause.getMessage(), cause.getClass().getSimpleName());
    return new Unreadable(
        "Bio-Formats failed (%s); update Fiji, or export the file as OME-TIFF"
            .formatted(words.lines().findFirst().orElse("")));
  }

  private static synchronized ClassLoader borrow(Path fiji) throws IOException {
    ClassLoader loader = BORROWED.get(fiji);
    if (loader == null) {
      List<URL> jars = new ArrayList<>();
      for (Path folder : List.of(fiji.resolve("jars"), fiji.resolve("plugins"))) {
        try (Stream<Path> files =
            Files.isDirectory(folder)
                ? Files.walk(folder, 2, FileVisitOption.FOLLOW_LINKS)
                : Stream.empty()) {
          for (Path jar : files.filter(f -> f.toString().endsWith(".jar")).sorted().toList()) {
            jars.add(jar.toUri().toURL());
          }
        }
      }
      loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      BORROWED.put(fiji, loader);
    }
    return loader;
  }
}
