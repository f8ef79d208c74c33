package nmfunmix.io.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NaturalOrderTest {
  @Test
  void numbersCountAndLetterCaseDoesNot() {
    List<String> names =
        List.of("a", "a02", "a2", "A3", "a10", "a10b", "a99999999999999999999", "B1");
    List<String> shuffled = new ArrayList<>(names);
    Collections.shuffle(shuffled, new Random(1));
    shuffled.sort(NaturalOrder.NAMES);
    assertThat(shuffled).isEqualTo(names);
  }
}
