package nmfunmix.bench;

import java.util.List;
import java.util.Locale;

/**
 * A peer's time to equal error, from scripts/peer.py, which runs with $PYTHON.
 *
 * @param reached false if its time was up first, so that it needs more than these seconds
 * @param excess our error over the best known
 */
record Peer(double seconds, boolean reached, double excess) {
  /** Times the peer against the input's last saved results. */
  static Peer time(String task, Input input, Object... more) {
    String python = System.getenv().getOrDefault("PYTHON", "python3");
    String[] words =
        Clock.run("", python, "scripts/peer.py", task, input.file(), input.results(), List.of(more))
            .strip()
            .split(" ");
    Peer peer =
        new Peer(Double.parseDouble(words[0]), words[1].equals("1"), Double.parseDouble(words[2]));
    System.out.printf(
        Locale.ROOT,
        "Peer, %s on %s: %s%.2f s; our error is %.3f%% above the best known.%n",
        task,
        input.name(),
        peer.reached ? "" : "more than ",
        peer.seconds,
        100 * (peer.excess - 1));
    return peer;
  }
}
