package nmfunmix.factor.hierarchical;

import nmfunmix.factor.Factors;

/**
 * How the pixels were split. Node 0 holds them all, and a node's children come after it.
 *
 * @param parents for each node, its parent, or -1 for the root
 * @param shares for each node, the share of the pixels in it
 * @param leaves for each column of W, its node
 * @param factors W holds the spectra of the leaves
 */
public record Tree(int[] parents, double[] shares, int[] leaves, Factors factors) {}
