package dev.chainstep.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import com.google.auto.service.AutoService;
import dev.chainstep.properties.report.Printable;
import org.slf4j.LoggerFactory;

/**
 * Sends Chainstep's log to standard error, and that of other code to {@link PluginOutput}. It is set up in code, since
 * parsing a file would slow every command's start.
 */
final class Logging {
    private static final String OURS = "dev.chainstep";

    private Logging() {}

    static void tellStory(boolean verbose) {
        ((Logger) LoggerFactory.getLogger(OURS)).setLevel(verbose ? Level.DEBUG : Level.WARN);
        PluginOutput.show(verbose);
    }

    @AutoService(Configurator.class)
    public static final class SetUp extends ContextAwareBase implements Configurator {
        @Override
        public ExecutionStatus configure(LoggerContext context) {
            if (System.getProperty("logback.configurationFile") != null) {
                return ExecutionStatus.INVOKE_NEXT_IF_ANY;
            }
            AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
                @Override
                protected void append(ILoggingEvent event) {
                    String thrown = event.getThrowableProxy() == null
                            ? ""
                            : "\n" + ThrowableProxyUtil.asString(event.getThrowableProxy());
                    (event.getLoggerName().startsWith(OURS) ? PluginOutput.STDERR : System.err)
                            .print(Printable.lines("", event.getFormattedMessage() + thrown));
                }
            };
            appender.setContext(context);
            appender.start();
            Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
            root.addAppender(appender);
            root.setLevel(Level.WARN);
            return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
        }
    }
}
