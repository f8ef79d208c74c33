package nmfunmix.unmix.abundance;

/**
 * Where the maps go. A pixel that cannot be solved is NaN in all of them.
 *
 * @param abundances one row per component
 * @param residual one row: the misfit in units of the noise, about 1 for a good fit
 * @param standardErrors one row per component; with {@link TileSink#NONE} they are not computed
 */
public record Sinks(TileSink abundances, TileSink residual, TileSink standardErrors) {}
