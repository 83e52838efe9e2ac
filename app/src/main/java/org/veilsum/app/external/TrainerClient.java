package org.veilsum.app.external;

import java.io.IOException;
import java.net.ConnectException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Spelling;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.study.external.Trainer;

/** The trainer's end of the channel, for a trainer in Java. */
public final class TrainerClient {
    private static final Duration RETRY = Duration.ofMillis(100);

    private TrainerClient() {}

    /** Waits for the site, answers it until the study ends, and returns the final model. */
    public static List<Tensor> serve(Path folder, Trainer trainer) throws IOException, InterruptedException {
        try (SocketChannel channel = connect(new Meeting(folder))) {
            while (true) {
                Message question = Message.receive(channel);
                if (question.kind().equals(Message.DONE)) {
                    return question.tensors();
                }
                answer(question, trainer).send(channel);
            }
        }
    }

    private static SocketChannel connect(Meeting meeting) throws IOException, InterruptedException {
        while (true) {
            if (Files.exists(meeting.socket())) {
                meeting.requirePrivate();
                try {
                    return SocketChannel.open(meeting.address());
                } catch (ConnectException _) {
                    // The socket of a site that was killed, which the next one replaces.
                }
            }
            Thread.sleep(RETRY);
        }
    }

    private static Message answer(Message question, Trainer trainer) {
        Map<String, String> fields = new TreeMap<>();
        return switch (question.kind()) {
            case Message.STUDY -> {
                Trainer.Start start = trainer.start();
                fields.put(Message.BUFFERS, String.join("\n", start.buffers()));
                yield new Message(Message.START, start.tensors(), fields);
            }
            case Message.TRAIN -> {
                Trainer.Update update =
                        trainer.train(question.number(Message.ROUND, Integer::valueOf), question.tensors());
                fields.put(Message.ROWS, String.valueOf(update.rows()));
                update.loss().ifPresent(loss -> fields.put(Message.LOSS, String.valueOf(loss)));
                yield new Message(Message.UPDATE, update.tensors(), fields);
            }
            case Message.EVALUATE -> {
                Trainer.Evaluation scores = trainer.evaluate(question.tensors());
                fields.put(Message.ROWS, String.valueOf(scores.rows()));
                scores.metrics().forEach((name, value) -> fields.put(Message.METRIC + name, String.valueOf(value)));
                yield new Message(Message.EVALUATION, List.of(), fields);
            }
            default -> throw new BadInput("the site sent the unknown message " + Spelling.quote(question.kind()));
        };
    }
}
