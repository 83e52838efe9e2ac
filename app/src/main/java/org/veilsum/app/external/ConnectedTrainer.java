package org.veilsum.app.external;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.StandardProtocolFamily;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsum.app.store.Folder;
import org.veilsum.learning.BadInput;
import org.veilsum.learning.table.Spelling;
import org.veilsum.learning.tensor.Tensor;
import org.veilsum.protocol.Abort;
import org.veilsum.study.external.ExternalSettings;
import org.veilsum.study.external.Memo;
import org.veilsum.study.external.Trainer;

/** The site's end of the channel: a trainer in another process, which the site's operator starts. */
public final class ConnectedTrainer implements Trainer, AutoCloseable {
    /** Updates differ in length by the digits of their rows and loss. */
    private static final int HEADER_SLACK = 256;

    private final Meeting meeting;
    private final Folder held;
    private final ServerSocketChannel door;

    /**
     * Updates take turns in these, since first touching new memory costs more than the hand-over itself. There are as
     * many as a {@link Memo} keeps, so none is overwritten while it can still be asked for.
     */
    private final Deque<MemorySegment> rooms = new ArrayDeque<>();

    private Optional<Duration> patience = Optional.empty();
    private @Nullable SocketChannel channel;
    private @Nullable Start start;

    private ConnectedTrainer(Meeting meeting, Folder held, ServerSocketChannel door) {
        this.meeting = meeting;
        this.held = held;
        this.door = door;
    }

    /** Opens the socket, in a folder that is made for its owner alone if it is not there. */
    public static ConnectedTrainer listen(Path folder) throws IOException {
        Meeting meeting = new Meeting(folder);
        if (!Files.exists(folder)) {
            Folder.create(folder).close();
        }
        meeting.requirePrivate();
        Folder held = Folder.hold(folder);
        var trainer = new ConnectedTrainer(meeting, held, ServerSocketChannel.open(StandardProtocolFamily.UNIX));
        try {
            // Left by a site that was killed: a live one would hold the folder.
            Files.deleteIfExists(meeting.socket());
            trainer.door.bind(meeting.address());
        } catch (IOException e) {
            trainer.close();
            throw e;
        }
        return trainer;
    }

    /** From now on, no wait for the trainer lasts longer than this. */
    public void giveUpAfter(Duration limit) {
        patience = Optional.of(limit);
    }

    /** Waits until the trainer has connected and shown its model. */
    public void await(String site, ExternalSettings settings) throws IOException, Abort {
        Map<String, String> fields = new TreeMap<>(Map.of("site", site));
        settings.forTrainers().forEach((key, value) -> fields.put("setting:" + key, value.toString()));
        Message answer;
        try {
            channel = waitOn(door, "before it connected", door::accept);
            door.close();
            answer = ask(new Message(Message.STUDY, List.of(), fields), Message.START, "before it showed its model");
        } catch (Failure e) {
            throw new Abort(Abort.Reason.REFUSED, site + ": " + e.getMessage());
        }
        if (settings.optimises() && answer.field(Message.BUFFERS).isEmpty()) {
            throw new BadInput("this study has a server optimiser, which must leave running statistics alone, and the"
                    + " trainer of " + site + " does not say which tensors those are. Pass buffers=[...] when it"
                    + " connects, or buffers=[] if there are none.");
        }
        start = new Start(
                answer.tensors(),
                answer.field(Message.BUFFERS).orElse("").lines().collect(Collectors.toSet()));
    }

    @Override
    public Start start() {
        return Objects.requireNonNull(start);
    }

    @Override
    public Update train(int round, List<Tensor> model) {
        Message answer = ask(
                new Message(Message.TRAIN, model, Map.of(Message.ROUND, String.valueOf(round))),
                Message.UPDATE,
                "in round " + round);
        return new Update(
                answer.tensors(),
                answer.number(Message.ROWS, Long::valueOf),
                answer.field(Message.LOSS).isPresent()
                        ? OptionalDouble.of(answer.number(Message.LOSS, Double::valueOf))
                        : OptionalDouble.empty());
    }

    @Override
    public Evaluation evaluate(List<Tensor> model) {
        Message answer = ask(new Message(Message.EVALUATE, model, Map.of()), Message.EVALUATION, "in the evaluation");
        Map<String, Double> metrics = new TreeMap<>();
        for (String key : answer.fields().keySet()) {
            if (key.startsWith(Message.METRIC)) {
                metrics.put(key.substring(Message.METRIC.length()), answer.number(key, Double::valueOf));
            }
        }
        return new Evaluation(answer.number(Message.ROWS, Long::valueOf), metrics);
    }

    /** Hands the trainer the final model, and lets it end. */
    public void finish(List<Tensor> model) {
        SocketChannel open = Objects.requireNonNull(channel);
        try {
            waitOn(open, "at the end", () -> {
                new Message(Message.DONE, model, Map.of()).send(open);
                return open;
            });
        } catch (Failure _) {
            // A trainer that has left by now has given all that was needed, and the model is in the results.
        }
    }

    private Message ask(Message question, String expected, String when) {
        SocketChannel open = Objects.requireNonNull(channel);
        Message answer = waitOn(open, when, () -> {
            question.send(open);
            return expected.equals(Message.UPDATE) ? Message.receive(open, this::room) : Message.receive(open);
        });
        if (!answer.kind().equals(expected)) {
            throw new BadInput(
                    "the trainer sent " + Spelling.quote(answer.kind()) + " where '" + expected + "' was due");
        }
        return answer;
    }

    @FunctionalInterface
    private interface Wait<T> {
        T end() throws IOException;
    }

    /** A Unix socket has no timeout of its own, so an alarm closes it. */
    private <T> T waitOn(Closeable socket, String when, Wait<T> wait) {
        Optional<Thread> alarm = patience.map(limit -> Thread.startVirtualThread(() -> {
            try {
                Thread.sleep(limit);
                socket.close();
            } catch (InterruptedException | IOException _) {
                // The trainer answered in time, or the socket has failed by itself.
            }
        }));
        String trainer = "the trainer at " + meeting.folder();
        try {
            return wait.end();
        } catch (ClosedByInterruptException _) {
            throw new Failure("interrupted while waiting for " + trainer);
        } catch (ClosedChannelException _) {
            throw new Failure("gave up on " + trainer + " " + when + ", as --give-up asks.");
        } catch (IOException _) {
            throw new Failure(trainer + " stopped " + when
                    + "; its own output should say why. Start this command and the trainer again.");
        } finally {
            alarm.ifPresent(Thread::interrupt);
        }
    }

    private MemorySegment room(long length) {
        MemorySegment oldest = rooms.size() < Memo.KEPT ? MemorySegment.NULL : rooms.removeFirst();
        rooms.add(oldest.byteSize() >= length ? oldest : Arena.ofAuto().allocate(length + HEADER_SLACK));
        return rooms.getLast().asSlice(0, length);
    }

    @Override
    public void close() throws IOException {
        try (held;
                door;
                var _ = channel) {
            Files.deleteIfExists(meeting.socket());
        }
    }
}
