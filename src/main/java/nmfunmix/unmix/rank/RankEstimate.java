package nmfunmix.unmix.rank;

/**
 * How many components an image holds, and the evidence.
 *
 * @param evidence the strength of each candidate component, strongest first, in units of the noise
 *     variance; positive, and best plotted on a logarithmic axis
 * @param floor for each candidate, the evidence that it must exceed to be counted
 * @param reason one plain sentence
 */
public record RankEstimate(int rank, double[] evidence, double[] floor, String reason) {}
