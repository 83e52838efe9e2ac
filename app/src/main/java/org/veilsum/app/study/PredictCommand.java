package org.veilsum.app.study;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.veilsum.learning.metrics.Confusion;
import org.veilsum.learning.table.Findings;
import org.veilsum.study.file.Rows;
import org.veilsum.study.file.Study;
import org.veilsum.study.folder.PredictorFile;
import org.veilsum.study.results.CsvText;
import org.veilsum.study.results.Predictor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code veilsum predict}. */
@Command(name = "predict", description = "Apply a study's model to a file, and print one CSV row for each of its rows.")
public final class PredictCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "DIR", description = "A study's results.")
    private Path folder;

    @Parameters(index = "1", paramLabel = "FILE", description = "A table or images. The label need not be there.")
    private Path file;

    @Override
    public Integer call() throws IOException {
        Predictor predictor = PredictorFile.read(folder);
        Study study = predictor.design().study();
        var findings = new Findings(file);
        double[][] predictions = predictor.predict(Rows.loadFeatures(study, file, findings));
        // A row that was passed over has no line in the output, which matters to whoever pastes it beside the file.
        findings.notes().forEach(spec.commandLine().getErr()::println);
        List<String> names = study.task() == Study.Task.SURVIVAL ? List.of() : study.classes();
        List<String> classes = names.stream().map(CsvText::inert).toList();

        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .build(spec.commandLine().getOut());
        List<String> cells = new ArrayList<>(List.of("prediction"));
        names.forEach(name -> cells.add("probability_" + name));
        csv.writeRecord(cells);
        for (double[] prediction : predictions) {
            cells.clear();
            if (!classes.isEmpty()) {
                cells.add(classes.get(Confusion.likeliest(prediction)));
            }
            for (double value : prediction) {
                cells.add(Double.toString(value));
            }
            csv.writeRecord(cells);
        }
        csv.flush();
        return 0;
    }
}
