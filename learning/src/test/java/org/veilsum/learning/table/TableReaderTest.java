package org.veilsum.learning.table;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsum.learning.BadInput;

class TableReaderTest {
    private static final List<Column> COLUMNS = List.of(
            new Column.Numeric("serum_chol"),
            new Column.Numeric("dose"),
            new Column.Categorical("cp", List.of("1", "2")),
            new Column.Categorical("smoker", List.of("no", "yes")));
    private static final String HEADER = "serum_chol,dose,cp,smoker\n";
    private static final String ROWS = "1233,2.5,1,yes\n250,,2,no\n199,-0.25,2,\n";
    private static final String WITH_IDS = "id," + HEADER + "A1,1233,2.5,1,yes\nA2,250,,2,no\nA3,199,-0.25,2,\n";

    @TempDir
    Path folder;

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("site.csv"), text);
    }

    private static Table read(Path file, List<Column> columns) {
        Findings findings = new Findings(file);
        Table table = TableReader.read(file, columns, Optional.empty(), findings);
        findings.throwIfAny();
        return table;
    }

    private List<String> problems(String text) throws IOException {
        Findings findings = new Findings(Path.of("f"), 100);
        TableReader.read(write(text), COLUMNS, Optional.empty(), findings);
        return findings.problems();
    }

    private static void assertClean(Table table) {
        assertThat(table.values(0)).containsExactly(1233, 250, 199);
        assertThat(table.values(1)).containsExactly(2.5, NaN, -0.25);
        assertThat(table.values(2)).containsExactly(0, 1, 1);
        assertThat(table.values(3)).containsExactly(1, 0, NaN);
    }

    static Stream<String> ordinaryFiles() {
        String clean = HEADER + ROWS;
        return Stream.of(
                clean,
                "\uFEFF" + clean.replace("\n", "\r\n"),
                clean.replace('\n', '\r'),
                clean.replace(',', '\t'),
                clean.replace(',', '|'),
                "sep=;\n" + clean.replace(',', ';').replace('.', ',').replace("1233", "1.233"),
                clean.replace("1233", "\"1,233\""),
                clean.replace("1233", "1\u00a0233"),
                clean.replace(",", " , ").replace("yes", "\"yes\" "),
                clean.replace("yes", "\"yes\"").replace(',', '\t'),
                "Serum Chol ,DOSE,CP,Smoker\n1233.0,25e-1,1.0, YES\n250,?,02,No\n199,-.25,2,N/A\n",
                "smoker,,cp,x,x,dose,serum_chol,\nyes,0,1,a,b,2.5,1233,\nno,1,2,\"a,\nb\",,None,250,\nNA,2,2,,,-0.25,199,\n",
                "Heart study, ward 4\nOutcome,smoker\n\n" + clean,
                HEADER + "mg/dl,ml,code,\n" + ROWS,
                HEADER + "1233,2.5,1,yes\n\n,,,\n  \n" + HEADER + "250,,2,no\n# checked\n199,-0.25,2,\n",
                clean + "Total,2.25,5,\nSD,1,1,\n\nSource: cardiology, 2024\n(3 rows)\n",
                WITH_IDS + "Mean,560.67,1.125,,\nExported by the ward,,,,\n",
                WITH_IDS.replace("A2", "Subtotal,1233,2.5,,\nA2"),
                clean.replace("serum_chol", "SerumChol"),
                clean.replace("2.5", "２．５").replace("yes", "Ｙｅｓ").replace("no", "No."),
                HEADER + "-,-,-,-\n" + ROWS,
                HEADER + "(mg/dl),,,\n" + ROWS);
    }

    @ParameterizedTest
    @MethodSource("ordinaryFiles")
    void anOrdinaryFileGivesTheCleanFilesValues(String text) throws IOException {
        assertClean(read(write(text), COLUMNS));
    }

    @Test
    void excelsUnicodeTextIsRead() throws IOException {
        assertClean(read(
                Files.writeString(folder.resolve("a.txt"), (HEADER + ROWS).replace(',', '\t'), StandardCharsets.UTF_16),
                COLUMNS));
    }

    @Test
    void rowsKeepTheirLines() throws IOException {
        Table table = read(write("Title\n\n" + HEADER + "1,1,1,no\n\n2,2,2,\"yes\n\"\n3,3,1,no"), COLUMNS);
        assertThat(new int[] {table.line(0), table.line(1), table.line(2)}).containsExactly(4, 6, 8);
    }

    @Test
    void everyProblemHasItsLineAndColumn() throws IOException {
        assertThat(problems("serum_chl,dose,cp,smoker\n1,<5,3,no\n1,1,1,yess\n1,2,5,1,no\n1,1,no\n"))
                .satisfiesExactly(
                        text -> assertThat(text).contains("line 1, column 'serum_chol'", "missing", "'serum_chl'"),
                        text -> assertThat(text).contains("line 2, column 'dose'", "'<5'"),
                        text -> assertThat(text).contains("line 2, column 'cp'", "'3'", "(1, 2)"),
                        text -> assertThat(text).contains("line 3, column 'smoker'", "Did you mean 'yes'?"),
                        text -> assertThat(text).contains("line 4", "5 cells"),
                        text -> assertThat(text).contains("line 5, column 'cp'"),
                        text -> assertThat(text).contains("line 5", "3 cells"));
        assertThat(problems("dose," + HEADER + "1,1,1,1,no\n"))
                .singleElement()
                .asString()
                .contains("'dose'", "twice");
    }

    @Test
    void totalsThatMightBeDataAreNeverReadSilently() throws IOException {
        assertThat(problems(WITH_IDS.replace("A2", "Total")))
                .singleElement()
                .asString()
                .contains("line 3", "'Total'");
        assertThat(problems(HEADER + "200,0.5,1,no\n".repeat(6) + "1200,3,,\n"))
                .singleElement()
                .asString()
                .contains("line 8", "sums");
        assertThat(problems(HEADER + "0,0,1,no\n".repeat(6) + "1,1,1,no\n".repeat(2)))
                .isEmpty();
    }

    @Test
    void anExporterMayLeaveOffEmptyLastCells() throws IOException {
        Table table = read(write(HEADER + "1,1,1\n2,2,2,yes\n3,3\n4,4,1\n"), COLUMNS);
        assertThat(table.values(3)).containsExactly(NaN, 1, NaN, NaN);
    }

    @Test
    void aMarkThatMayMeanThousandsIsNeverGuessed() throws IOException {
        assertThat(problems((HEADER + "1.233,1,1,no\n").replace(',', '\t')))
                .singleElement()
                .asString()
                .contains("ambiguous");
        String semicolons = HEADER.replace(',', ';');
        assertThat(problems(semicolons + "250;1;1;no\n1.233;1;1;no\n"))
                .singleElement()
                .asString()
                .contains("line 3", "'1.233'", "Write 1233 or 1.2330");
        assertThat(problems(HEADER + "\"1,233\",1,1,no\n"))
                .singleElement()
                .asString()
                .contains("'1,233' is ambiguous");
        assertThat(problems(HEADER + "1.233,\"1,5\",1,no\n"))
                .singleElement()
                .asString()
                .contains("ambiguous");
        assertThat(read(write(HEADER + "1.233,1,1,no\n"), COLUMNS).values(0)).containsExactly(1.233);
        assertThat(read(write(semicolons + "1,233;0,5;1;no\n"), COLUMNS).values(0))
                .containsExactly(1.233);
        assertThat(read(write(semicolons + "1.233;0,5;1;no\n0.5;1;1;no\n"), COLUMNS)
                        .values(0))
                .containsExactly(1.233, 0.5);
    }

    @Test
    void aListedCategoryIsNeverMissingAndExactSpellingWins() throws IOException {
        List<Column> columns = List.of(new Column.Categorical("a", List.of("NA", "-", "01", "1", "x", "X", "é")));
        assertThat(read(write("a,b\nna,0\n-,0\n01,0\n1,0\nX,0\ne\u0301,0\n?,0\n"), columns)
                        .values(0))
                .containsExactly(0, 1, 2, 3, 5, 6, NaN);
        assertThatThrownBy(() -> read(write("a,b\n1.0,0\n"), columns)).hasMessageContaining("'1.0' is not one of");
        assertThatThrownBy(() -> read(write("a,b\nnone,0\n"), columns)).hasMessageContaining("'none' is not one of");
    }

    @Test
    void filesThatAreNotTablesSayWhy() throws IOException {
        assertThatThrownBy(() -> read(write(""), COLUMNS))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("is empty");
        assertThatThrownBy(() -> read(write(ROWS), COLUMNS)).hasMessageContaining("no header");
        assertThatThrownBy(() -> read(write(HEADER + "1,1,1,no\n1,1,1,\"no\n" + ROWS), COLUMNS))
                .hasMessageContainingAll("line 3", "quote");
        assertThatThrownBy(() -> read(write(HEADER + ",".repeat(200_000)), COLUMNS))
                .hasMessageContainingAll("line 2", "more than");
        assertThatThrownBy(() -> read(write("PK\3\4 and no more"), COLUMNS))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("damaged");
        Path latin = Files.writeString(folder.resolve("l.csv"), HEADER + "1,1,1,sí\n", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> read(latin, COLUMNS)).hasMessageContaining("UTF-8");
    }

    private Path workbook(Consumer<Workbook> fill) throws IOException {
        Path file = folder.resolve("site.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "test", "1.0")) {
            fill.accept(workbook);
        }
        return file;
    }

    private static Worksheet table(Workbook workbook, String name) {
        Worksheet sheet = workbook.newWorksheet(name);
        sheet.value(0, 0, "Heart study");
        for (int column = 0; column < COLUMNS.size(); column++) {
            sheet.value(2, column + 1, COLUMNS.get(column).name());
        }
        return sheet;
    }

    @Test
    void aWorkbooksTableIsFoundAmongItsSheets() throws IOException {
        Table table = read(
                workbook(workbook -> {
                    workbook.newWorksheet("Read me").value(0, 0, "dose");
                    Worksheet sheet = table(workbook, "Data");
                    Object[][] rows = {
                        {1233, 2.5, 1.0, "Yes"}, {"250", "", 2, "no"}, {199, "-0,25", "2", "n/a", "a side note"}
                    };
                    for (int row = 0; row < rows.length; row++) {
                        for (int cell = 0; cell < rows[row].length; cell++) {
                            if (rows[row][cell] instanceof Number number) {
                                sheet.value(row + 3, cell + 1, number);
                                sheet.style(row + 3, cell + 1)
                                        .format("[Red]0.0 \"mg/dl\"")
                                        .set();
                            } else {
                                sheet.value(row + 3, cell + 1, (String) rows[row][cell]);
                            }
                        }
                    }
                }),
                COLUMNS);
        assertClean(table);
        assertThat(table.line(0)).isEqualTo(4);
    }

    @Test
    void aWorkbooksDateIsNoNumberAndTwoTablesAreNotChosenBetween() throws IOException {
        Path dated = workbook(workbook -> {
            Worksheet sheet = table(workbook, "Data");
            sheet.value(3, 1, 200);
            sheet.value(3, 2, LocalDate.of(2024, 5, 2));
            sheet.style(3, 2).format("dd.mmm").set();
        });
        assertThatThrownBy(() -> read(dated, COLUMNS)).hasMessageContainingAll("line 4", "'dose'", "2024-05-02");
        Path twice = workbook(workbook -> List.of("2023", "2024").forEach(name -> table(workbook, name)));
        assertThatThrownBy(() -> read(twice, COLUMNS)).hasMessageContaining("'2023' and '2024'");
    }
}
