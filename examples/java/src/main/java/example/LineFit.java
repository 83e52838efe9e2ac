package example;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.veilsum.api.Veilsum;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.study.external.Trainer;

/** Fits y = slope * x + intercept by gradient descent. Each site holds a stretch of the line y = 2x + 1. */
public record LineFit(double from, int rows) implements Trainer {
    private static final String STUDY = """
            model: {type: external}
            training: {rounds: 25}
            """;

    /** With no argument, simulates three sites. With a folder, trains for the real site that waits there. */
    public static void main(String[] args) throws Exception {
        List<Tensor> model = args.length > 0
                ? Veilsum.serve(Path.of(args[0]), new LineFit(0, 50))
                : Veilsum.simulate(
                                STUDY,
                                Map.of("a", new LineFit(-1.5, 40), "b", new LineFit(-0.5, 60), "c", new LineFit(0.5, 30)))
                        .model();
        float[] line = model.getFirst().floats();
        System.out.printf("slope %.2f, intercept %.2f%n", line[0], line[1]);
    }

    @Override
    public Start start() {
        return new Start(tensors(new float[2]), Set.of());
    }

    @Override
    public Update train(int round, List<Tensor> model) {
        float[] line = model.getFirst().floats();
        double loss = 0;
        for (int row = 0; row < rows; row++) {
            double x = from + (double) row / rows;
            double error = line[0] * x + line[1] - (2 * x + 1);
            line[0] -= (float) (0.05 * error * x);
            line[1] -= (float) (0.05 * error);
            loss += error * error / rows;
        }
        return new Update(tensors(line), rows, OptionalDouble.of(loss));
    }

    private static List<Tensor> tensors(float[] line) {
        return List.of(Tensor.of("line", List.of(2), line, 0));
    }
}
