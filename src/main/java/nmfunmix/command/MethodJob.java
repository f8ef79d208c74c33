package nmfunmix.command;

import nmfunmix.UsageException;
import nmfunmix.factor.Model;
import nmfunmix.factor.affine.AffineNmf;
import nmfunmix.factor.archetypal.Archetypal;
import nmfunmix.factor.divergence.BetaNmf;
import nmfunmix.factor.hierarchical.HierarchicalNmf;
import nmfunmix.factor.nmf.Nmf;
import nmfunmix.factor.nmf.Start;
import nmfunmix.factor.nmu.Nmu;
import nmfunmix.factor.onmf.Onmf;
import nmfunmix.factor.shaped.Side;
import nmfunmix.factor.shaped.SmoothNmf;
import nmfunmix.factor.shaped.SparseNmf;
import nmfunmix.factor.shaped.UnimodalNmf;
import nmfunmix.factor.weighted.WeightedNmf;
import nmfunmix.unmix.layout.Layout;
import nmfunmix.unmix.layout.Slices;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/**
 * A job with a choice of method. Each method's own options are declared and read here, or in {@link
 * GeometricJob}.
 */
abstract class MethodJob extends GeometricJob {
  @Parameter(
      label = "Method",
      description = "How to find the spectra. auto chooses from the image, and suits most.",
      choices = {
        "auto",
        "minvol",
        "separable",
        "onmf",
        "nmf",
        "archetypal",
        "beta",
        "weighted",
        "sparse",
        "smooth",
        "unimodal",
        "affine",
        "nmu",
        "hierarchical"
      },
      required = false,
      persist = false,
      attrs = {
        @Attr(name = "auto", value = "Auto (recommended)"),
        @Attr(name = "minvol", value = "Minimum volume (no pure pixels needed)"),
        @Attr(name = "separable", value = "Separable (picks pure pixels)"),
        @Attr(name = "onmf", value = "Orthogonal (one component per pixel)"),
        @Attr(name = "nmf", value = "Plain NMF (best fit)"),
        @Attr(name = "archetypal", value = "Archetypal (averages of real pixels)"),
        @Attr(name = "beta", value = "Beta-divergence (photon counts, sound)"),
        @Attr(name = "weighted", value = "Weighted (many missing samples)"),
        @Attr(name = "sparse", value = "Sparse (small, local parts)"),
        @Attr(name = "smooth", value = "Smooth spectra"),
        @Attr(name = "unimodal", value = "Unimodal (one peak per spectrum)"),
        @Attr(name = "affine", value = "Affine (also learns a baseline)"),
        @Attr(name = "nmu", value = "Underapproximation (one part at a time)"),
        @Attr(name = "hierarchical", value = "Hierarchical (a tree of clusters)")
      })
  String method = Option.AUTO;

  @Parameter(
      label = "Number of components",
      description = "How many dyes or materials there are, known ones included; auto estimates it.",
      style = "whole",
      min = "1",
      max = "100",
      required = false,
      persist = false)
  String rank = Option.AUTO;

  @Parameter(
      label = "Start from",
      description = "Where the fit starts.",
      choices = {"separable", "svd", "random"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = Option.METHODS, value = "nmf,onmf"),
        @Attr(name = "separable", value = "The purest pixels"),
        @Attr(name = "svd", value = "Singular vectors"),
        @Attr(name = "random", value = "Random numbers")
      })
  String start = "separable";

  @Parameter(
      label = "Beta",
      description =
          "1 for photon counts (Kullback-Leibler), 0 where the noise is proportional to "
              + "the signal (Itakura-Saito), 2 for least squares.",
      min = "-10",
      max = "10",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "beta"))
  double beta = BetaNmf.DEFAULT.beta();

  @Parameter(
      label = "Sparsity (0 to 1)",
      description =
          "The least mean Hoyer sparsity: 0 allows a flat map, and near 1 each is a "
              + "single point.",
      min = "0",
      max = "1",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "sparse"))
  double sparsity = SparseNmf.DEFAULT.sparsity();

  @Parameter(
      label = "What is sparse",
      description = "Whether the maps or the spectra are to be sparse.",
      choices = {"maps", "spectra"},
      required = false,
      persist = false,
      attrs = {
        @Attr(name = Option.METHODS, value = "sparse"),
        @Attr(name = "maps", value = "The maps"),
        @Attr(name = "spectra", value = "The spectra")
      })
  String sparse = "maps";

  @Parameter(
      label = "Smoothness",
      description = "Higher gives smoother spectra. It is relative to the misfit.",
      min = "0",
      max = "1000000",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "smooth"))
  double smoothness = SmoothNmf.DEFAULT.smoothness();

  @Parameter(
      label = "Strictness",
      description = "How many times more it costs to exceed the image than to fall short of it.",
      min = "1",
      max = "1000000",
      required = false,
      persist = false,
      attrs = @Attr(name = Option.METHODS, value = "nmu"))
  double strictness = Nmu.DEFAULT.strictness();

  @Override
  final String method() {
    return method;
  }

  /** The chosen method with its options, in the chosen layout; null for auto. */
  final @Nullable Model model() {
    Model chosen = chosen();
    if (layout() != Layout.SLICES) {
      return chosen;
    }
    if (chosen == null) {
      throw new UsageException(
          "The method auto is for spectra: with the layout slices, choose another, such as nmf.");
    }
    return Slices.of(chosen);
  }

  private @Nullable Model chosen() {
    return switch (method) {
      case "minvol" -> minVol();
      case "separable" -> separable();
      case "onmf" -> new Onmf(Option.choice(Start.class, start));
      case "nmf" -> new Nmf(Option.choice(Start.class, start), true);
      case "archetypal" -> new Archetypal();
      case "beta" -> new BetaNmf(beta);
      case "weighted" -> WeightedNmf.DEFAULT;
      case "sparse" -> new SparseNmf(sparsity, Option.choice(Side.class, sparse));
      case "smooth" -> new SmoothNmf(smoothness);
      case "unimodal" -> UnimodalNmf.DEFAULT;
      case "affine" -> AffineNmf.DEFAULT;
      case "nmu" -> new Nmu(strictness);
      case "hierarchical" -> HierarchicalNmf.DEFAULT;
      default -> null;
    };
  }
}
