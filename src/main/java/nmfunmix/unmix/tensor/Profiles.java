package nmfunmix.unmix.tensor;

/**
 * How each component varies along one axis.
 *
 * @param axis what the axis is, in words
 * @param positions the points along it
 * @param values [component][point]
 */
public record Profiles(String axis, double[] positions, double[][] values) {}
