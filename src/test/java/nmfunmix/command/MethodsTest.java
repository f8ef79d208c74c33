package nmfunmix.command;

import static org.assertj.core.api.Assertions.assertThat;

import ij.ImagePlus;
import ij.process.FloatProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nmfunmix.cube.ArrayCube;
import nmfunmix.cube.Bands;
import nmfunmix.cube.Cube;
import nmfunmix.cube.Grid;
import nmfunmix.cube.Spectra;
import nmfunmix.factor.Fits;
import nmfunmix.factor.minvol.Volume;
import nmfunmix.factor.separable.Separable;
import nmfunmix.io.spectra.SpectraFiles;
import nmfunmix.linalg.Kernels;
import nmfunmix.linalg.Matrices;
import nmfunmix.linalg.RandomMatrices;
import nmfunmix.sim.CubeValues;
import nmfunmix.sim.Detector;
import nmfunmix.sim.Recipe;
import nmfunmix.sim.Scene;
import nmfunmix.sim.Score;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MethodsTest {
  private static final Scene SCENE =
      Recipe.fluorescence().size(24, 24).bands(10).rank(3).seed(1).build();

  @TempDir Path folder;

  static Stream<String> choices() {
    return Stream.of(
            Jobs.choices("method").stream().skip(1).map(name -> "method=" + name),
            Stream.of(
                "method=separable algorithm=mve-spa normalise=true",
                "method=minvol volume=schatten exponent=1",
                "method=minvol loss=kl",
                "method=beta beta=0.5",
                "method=sparse sparsity=0.7",
                "method=sparse sparse=spectra",
                "method=sparse layout=slices",
                "method=nmf smooth-maps=true",
                "method=onmf smooth-maps=true smoothing=2",
                "method=nmf layout=rows",
                "method=unimodal layout=columns"))
        .flatMap(names -> names);
  }

  @ParameterizedTest
  @MethodSource("choices")
  void savedResultsGiveTheSameMapsAgain(String options) {
    String[] all = (options + " rank=3 iterations=40").split(" ");
    String[] saving = Arrays.copyOf(all, all.length + 1);
    saving[all.length] = "out=" + folder;
    try (Outcome first = Jobs.call(Action.RUN, SCENE.cube(), saving);
        Outcome again = Jobs.call(Action.APPLY, SCENE.cube(), "spectra=" + folder)) {
      assertThat(first.result().relativeError()).isBetween(0.01, 0.9);
      assertThat(CubeValues.error(Jobs.image(again, "abundances"), Jobs.image(first, "abundances")))
          .isLessThan(1e-3);
      assertThat(Files.exists(folder.resolve("tree.png")))
          .isEqualTo(options.contains("hierarchical"));
    }
  }

  @Test
  void everyAlgorithmAndVolumeIsAChoice() {
    assertThat(Jobs.choices("algorithm"))
        .map(word -> (Object) Jobs.option("algorithm").type().parser().apply(word))
        .containsExactlyInAnyOrder((Object[]) Separable.Algorithm.values());
    assertThat(Jobs.choices("volume"))
        .map(word -> (Object) Jobs.option("volume").type().parser().apply(word))
        .containsExactlyInAnyOrder((Object[]) Volume.values());
  }

  @Test
  void weightedLearnsWhereNoPixelIsComplete() {
    Scene scene =
        Recipe.fluorescence().size(48, 48).bands(20).rank(3).detector(Detector.NONE).build();
    float[][] values = scene.cube().values();
    Random random = new Random(1);
    for (int i = 0; i < 5 * values[0].length; i++) {
      values[random.nextInt(values.length)][i / 5] = Float.NaN;
    }
    try (Outcome outcome = Jobs.call(Action.RUN, scene.cube(), "method=weighted", "rank=3")) {
      assertThat(outcome.result().relativeError()).isLessThan(0.005);
    }
  }

  @Test
  void separableOnSlicesKeepsThePureSlicesAsItsMaps() {
    Random random = new Random(2);
    DMatrixRMaj curves = RandomMatrices_DDRM.rectangle(12, 2, 0.1, 0.45, random);
    CommonOps_DDRM.insert(CommonOps_DDRM.identity(2), curves, 0, 0);
    DMatrixRMaj x = Matrices.times(curves, RandomMatrices.uniform(2, 100, random));
    float[][] slices = Matrices.floats(Matrices.clip(RandomMatrices.noisy(x, 0.01, random)));
    Cube stack = new ArrayCube(Grid.of(10, 10), Bands.numbered(12), slices);
    try (Outcome outcome =
        Jobs.call(
            Action.RUN, stack, "method=separable", "algorithm=spa", "layout=slices", "rank=2")) {
      double[][] maps = Fits.columns(Matrices.transpose(matrix(Jobs.image(outcome, "abundances"))));
      double[][] pure = Fits.columns(Matrices.transpose(matrix(Arrays.copyOf(slices, 2))));
      assertThat(Score.meanAngle(maps, pure)).isLessThan(0.01);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"minvol", "onmf", "archetypal", "affine", "nmu", "hierarchical"})
  void slicesAreFittedByEachMethod(String method) {
    try (Outcome outcome =
        Jobs.call(
            Action.RUN,
            SCENE.cube(),
            "method=" + method,
            "layout=slices",
            "rank=3",
            "iterations=40")) {
      assertThat(outcome.result().relativeError()).isBetween(0.01, 0.6);
    }
  }

  @Test
  void aPictureAndItsTableGiveTheSameProfilesEitherWayRound() throws IOException {
    DMatrixRMaj x =
        Matrices.times(
            RandomMatrices.peaks(40, 2, 0.2), RandomMatrices.sparse(2, 35, new Random(3)));
    Path table = folder.resolve("matrix.csv");
    SpectraFiles.write(
        new Spectra(
            Bands.numbered(40),
            IntStream.range(0, 35).mapToObj(i -> "s" + i).toList(),
            Fits.columns(x)),
        table);
    List<Object> byRows = List.of(picture(x), table.toFile());
    for (Object source : byRows) {
      assertFinds(source, "rows", RandomMatrices.peaks(40, 2, 0.2));
    }
    assertFinds(picture(Matrices.transpose(x)), "columns", RandomMatrices.peaks(40, 2, 0.2));
    assertFinds(
        table.toFile(), "columns", Matrices.transpose(RandomMatrices.sparse(2, 35, new Random(3))));
  }

  @Test
  void purityCountsOnlyThePurePixels() {
    Random random = new Random(4);
    DMatrixRMaj h = RandomMatrices_DDRM.rectangle(3, 1200, 0.1, 1, random);
    CommonOps_DDRM.divideCols(h, CommonOps_DDRM.sumCols(h, null).data);
    CommonOps_DDRM.insert(CommonOps_DDRM.identity(3), h, 0, 700);
    float[][] values = Matrices.floats(Matrices.times(RandomMatrices.peaks(9, 3, 0.5), h));
    Cube cube = new ArrayCube(Grid.of(40, 30), Bands.numbered(9), values);
    try (Outcome outcome = Jobs.call(Action.PURITY, cube, "rank=3", "directions=100")) {
      float[] counts = Jobs.image(outcome, "purity")[0];
      assertThat(IntStream.range(0, 1200).filter(i -> counts[i] > 0))
          .containsExactly(700, 701, 702);
      assertThat(Kernels.sum(counts, 1200)).isEqualTo(200);
    }
  }

  private static void assertFinds(Object source, String layout, DMatrixRMaj spectra) {
    try (Outcome outcome =
        Jobs.call(Action.RUN, source, "method=nmf", "rank=2", "layout=" + layout)) {
      assertThat(Score.meanAngle(outcome.result().endmembers().values(), Fits.columns(spectra)))
          .isLessThan(0.5);
      assertThat(Jobs.curves(outcome, "profiles")).hasDimensions(2, 75 - spectra.numRows);
    }
  }

  private static ImagePlus picture(DMatrixRMaj x) {
    return new ImagePlus("matrix", new FloatProcessor(x.numCols, x.numRows, x.data));
  }

  private static DMatrixRMaj matrix(float[][] rows) {
    DMatrixRMaj matrix = new DMatrixRMaj(rows.length, rows[0].length);
    Arrays.setAll(matrix.data, i -> rows[i / matrix.numCols][i % matrix.numCols]);
    return matrix;
  }
}
