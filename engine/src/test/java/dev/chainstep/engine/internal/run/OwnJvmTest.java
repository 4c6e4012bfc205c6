package dev.chainstep.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What a SUT and a debugger can do to the JVM in which a test runs. */
class OwnJvmTest {
    private static final Duration STEP_TIMEOUT = Duration.ofMillis(400);
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @Test
    void aSutThatExitsWithZeroFailsItsStepAndTheJvm() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process jvm = new ProcessBuilder(java, "-cp", CLASS_PATH, Node.class.getName(), "exit")
                .redirectErrorStream(true)
                .start();
        assertThat(new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("at step 1 of 1", "System.exit", "Node.work");
        assertThat(jvm.waitFor()).isOne();
    }

    @Test
    void aBreakpointThatHoldsOneOfItsThreadsIsNoHang() throws Exception {
        LaunchingConnector launcher = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = launcher.defaultArguments();
        arguments.get("options").setValue("-cp \"" + CLASS_PATH + "\"");
        arguments.get("main").setValue(Node.class.getName() + " stay");
        VirtualMachine jvm = launcher.launch(arguments);
        ClassPrepareRequest loading = jvm.eventRequestManager().createClassPrepareRequest();
        loading.addClassFilter(Node.class.getName());
        loading.enable();
        for (boolean held = false; !held; ) {
            EventSet events = jvm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent loaded) {
                    breakOnceInWork(jvm, loaded.referenceType());
                }
                held |= event instanceof BreakpointEvent;
            }
            Thread.sleep(held ? 2 * STEP_TIMEOUT.toMillis() : 0);
            events.resume();
        }
        assertThat(jvm.process().waitFor()).isZero();
    }

    private static void breakOnceInWork(VirtualMachine jvm, ReferenceType node) {
        BreakpointRequest breakpoint = jvm.eventRequestManager()
                .createBreakpointRequest(node.methodsByName("work").get(0).location());
        breakpoint.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        breakpoint.addCountFilter(1);
        breakpoint.enable();
    }

    /** A right node, whose steps wait for another thread. */
    record Node(VaultNode right, boolean exits) implements Sut<Vault.Config> {
        public static void main(String[] how) {
            Vault.suite()
                    .withSut(() -> new Node(new VaultNode(), how[0].equals("exit")))
                    .check(Vault.options().withTraces(2).withStepTimeout(STEP_TIMEOUT));
        }

        @Override
        public void start(Vault.Config config) {
            right.start(config);
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            CompletableFuture.runAsync(this::work, work -> new Thread(work).start())
                    .join();
            return right.perform(operation);
        }

        private void work() {
            if (exits) {
                System.exit(0);
            }
        }

        @Override
        public Observation observe() {
            return right.observe();
        }
    }
}
