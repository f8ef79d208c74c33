package nmfunmix.io.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import nmfunmix.UnmixException;
import nmfunmix.cube.Axis;
import nmfunmix.cube.Cube;
import nmfunmix.linalg.Workers;
import nmfunmix.sim.CubeValues;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls into Bio-Formats, against a stand-in with its signatures in a made-up Fiji folder. */
class BioFormatsTest {
  private static final Map<String, String> STAND_IN =
      Map.of(
          "DebugTools",
          "package loci.common; public class DebugTools { public static void setRootLevel(String s) {} }",
          "MetadataStore",
          "package loci.formats.meta; public interface MetadataStore {}",
          "MetadataTools",
          """
          package loci.formats;
          public class MetadataTools implements loci.formats.meta.MetadataStore {
            public static MetadataTools createOMEXMLMetadata() { return new MetadataTools(); }
            public String dumpXML() {
              return "<OME><Image><Pixels/></Image><Image><Pixels PhysicalSizeX='0.5'>"
                  + "<Channel EmissionWavelength='500'/><Channel EmissionWavelength='520'/>"
                  + "</Pixels></Image></OME>";
            }
          }
          """,
          "ChannelSeparator",
          """
          package loci.formats;
          public class ChannelSeparator {
            private int series;
            public void setMetadataStore(loci.formats.meta.MetadataStore store) {}
            public void setFlattenedResolutions(boolean flatten) {}
            public void setId(String id) throws Exception {
              if (id.endsWith("bad.czi")) throw new Exception("Invalid magic\\nat 0");
            }
            public int getSeriesCount() { return 2; }
            public void setSeries(int no) { series = no; }
            public int getSizeX() { return 1; }
            public int getSizeY() { return 1; }
            public int getSizeC() { return 2; }
            public int getSizeZ() { return 3; }
            public int getSizeT() { return 1; }
            public int getPixelType() { return 2; }
            public boolean isLittleEndian() { return false; }
            public int getIndex(int z, int c, int t) { return z + 3 * c; }
            public byte[] openBytes(int no) { return new byte[] {(byte) -series, (byte) no}; }
            public void close() {}
          }
          """);

  // The class loader keeps the jar open, which on Windows would fail the removal of a @TempDir.
  private static final Path FIJI = Path.of("target", "stand-in-fiji").toAbsolutePath();

  @TempDir Path folder;

  @BeforeAll
  static void install(@TempDir Path build) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", build.toString()));
    for (Map.Entry<String, String> type : STAND_IN.entrySet()) {
      arguments.add(
          Files.writeString(build.resolve(type.getKey() + ".java"), type.getValue()).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    Path jar = Files.createDirectories(FIJI.resolve("jars/bio-formats")).resolve("formats.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(build)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new ZipEntry(build.relativize(file).toString().replace('\\', '/')));
        Files.copy(file, out);
      }
    }
  }

  @Test
  void seriesIsReadWithItsMetadata() throws IOException {
    Path file = Files.writeString(folder.resolve("a.czi"), "ZISRAWFILE");
    assertThat(ImageFiles.seriesCount(file, FIJI)).isEqualTo(2);
    Cube cube = ImageFiles.open(file, new ReadOptions(Axis.AUTO, 1, FIJI, Workers.SERIAL));
    assertThat(CubeValues.of(cube))
        .isEqualTo(new float[][] {{-256, -255, -254}, {-253, -252, -251}});
    assertThat(cube.bands().positions()).containsExactly(500, 520);
    assertThat(cube.grid().geometry().pixelWidth()).isEqualTo(0.5);
  }

  @Test
  void failuresAreOneSentence() throws IOException {
    Path file = Files.writeString(folder.resolve("bad.czi"), "?");
    assertThatThrownBy(() -> ImageFiles.seriesCount(file, FIJI))
        .isInstanceOf(UnmixException.class)
        .hasMessageContaining("Bio-Formats failed (Invalid magic);");
    assertThatThrownBy(() -> ImageFiles.seriesCount(file, folder))
        .hasMessageContaining("no Bio-Formats in " + folder);
  }
}
