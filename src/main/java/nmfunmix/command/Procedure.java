package nmfunmix.command;

import nmfunmix.cube.Cube;
import nmfunmix.unmix.Options;
import nmfunmix.unmix.Result;

/** The way from an opened image to its result: learning and applying, or applying alone. */
@FunctionalInterface
interface Procedure {
  Result of(Cube cube, Options options, Inputs inputs);
}
