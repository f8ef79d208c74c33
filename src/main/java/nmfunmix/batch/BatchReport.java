package nmfunmix.batch;

import java.util.List;
import java.util.Optional;
import nmfunmix.job.Output;

/**
 * What a batch has to say.
 *
 * @param failure one sentence if some files failed
 */
public record BatchReport(
    List<Output> outputs, String message, List<String> warnings, Optional<String> failure) {}
