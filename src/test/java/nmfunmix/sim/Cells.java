package nmfunmix.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** A field of cells, with a map for each organelle. */
final class Cells {
  private record Cell(double x, double y, double radius, double tilt, double stain) {}

  private final Canvas canvas;
  private final RandomGenerator random;
  private final List<Cell> cells = new ArrayList<>();

  /** Per pixel, the distance from the nearest cell's centre, in that cell's radii. */
  private final float[] distance;

  private final float[] stain;

  Cells(Canvas canvas) {
    this.canvas = canvas;
    random = canvas.random();
    distance = canvas.blank();
    Arrays.fill(distance, 9);
    stain = canvas.blank();
    double radius = Math.max(2, Math.min(30, Math.sqrt(canvas.pixels()) / 5.5));
    float[] ruffle = canvas.field(radius / 2);
    for (int tries = canvas.crowd(radius * radius / 2); tries > 0; tries--) {
      Cell cell =
          new Cell(
              canvas.anyX(),
              canvas.anyY(),
              radius * random.nextDouble(0.8, 1.15),
              random.nextDouble(Math.PI),
              random.nextDouble(0.5, 1));
      if (cells.stream().allMatch(c -> Math.hypot(c.x - cell.x, c.y - cell.y) > 1.9 * radius)) {
        cells.add(cell);
        spread(cell, ruffle);
      }
    }
  }

  /** Nuclei, filaments, puncta, membranes, mitochondria and cytoplasm, in turn. */
  float[] organelle(int index) {
    float[] map =
        switch (index % 6) {
          case 0 -> shell(-1, 0.4);
          case 1 -> strands(16, 0.7, 0.7);
          case 2 -> puncta();
          case 3 -> shell(0.92, 1);
          case 4 -> strands(12, 0.2, 1.1);
          default -> shell(0.4, 0.95);
        };
    return canvas.mottle(map, 3 + index / 6.0, 0.25);
  }

  private void spread(Cell cell, float[] ruffle) {
    double reach = 1.8 * cell.radius;
    double cos = Math.cos(cell.tilt);
    double sin = Math.sin(cell.tilt);
    int right = (int) Math.min(canvas.width(), cell.x + reach + 1);
    int bottom = (int) Math.min(canvas.height(), cell.y + reach + 1);
    for (int y = (int) Math.max(0, cell.y - reach); y < bottom; y++) {
      for (int x = (int) Math.max(0, cell.x - reach); x < right; x++) {
        int pixel = y * canvas.width() + x;
        double along = ((x - cell.x) * cos + (y - cell.y) * sin) / 1.15;
        double across = ((y - cell.y) * cos - (x - cell.x) * sin) * 1.15;
        double radii = Math.sqrt(along * along + across * across) / cell.radius;
        radii *= 1 + 0.08 * Math.min(1, radii) * ruffle[pixel];
        if (radii < distance[pixel]) {
          distance[pixel] = (float) radii;
          stain[pixel] = (float) cell.stain;
        }
      }
    }
  }

  private float[] shell(double inner, double outer) {
    float[] map = canvas.blank();
    for (int pixel = 0; pixel < map.length; pixel++) {
      double depth = Math.min(distance[pixel] - inner, outer - distance[pixel]);
      double edge = Math.max(0, Math.min(1, 0.5 + depth / 0.12));
      map[pixel] = (float) (stain[pixel] * edge * edge * (3 - 2 * edge));
    }
    return map;
  }

  private float[] strands(int perCell, double length, double sigma) {
    float[] map = canvas.blank();
    for (Cell cell : cells) {
      for (int strand = 0; strand < perCell; strand++) {
        double angle = random.nextDouble(2 * Math.PI);
        double out = cell.radius * random.nextDouble(0.38, Math.max(0.45, 0.9 - length));
        canvas.filament(
            map,
            cell.x + out * Math.cos(angle),
            cell.y + out * Math.sin(angle),
            angle + random.nextDouble(-1.2, 1.2),
            length * cell.radius,
            sigma);
      }
    }
    float[] inside = shell(-1, 0.98);
    for (int pixel = 0; pixel < map.length; pixel++) {
      map[pixel] *= inside[pixel];
    }
    return map;
  }

  private float[] puncta() {
    float[] map = canvas.blank();
    for (Cell cell : cells) {
      for (int spot = 0; spot < 0.7 * cell.radius; spot++) {
        double angle = random.nextDouble(2 * Math.PI);
        double out = cell.radius * random.nextDouble(0.45, 0.8);
        canvas.spot(
            map,
            cell.x + out * Math.cos(angle),
            cell.y + out * Math.sin(angle),
            random.nextDouble(0.8, 1.5),
            random.nextDouble(0.4, 1));
      }
    }
    return map;
  }
}
