package dev.holdpoint.bench;

import com.sun.management.ThreadMXBean;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Map;
import javax.management.MBeanServerConnection;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The heap of a JVM that the benchmark started, read over JMX. */
record Heap(MemoryMXBean memory, ThreadMXBean threads) {

    /** The client would otherwise complain of every node that has been stopped. */
    private static final Map<String, Long> NO_HEARTBEAT = Map.of("jmx.remote.x.client.connection.check.period", 0L);

    // The address comes from our own child process, not from outside.
    @SuppressWarnings("BanJNDI")
    static Heap of(ProcessHandle process) throws IOException, AttachNotSupportedException {
        VirtualMachine jvm = VirtualMachine.attach(String.valueOf(process.pid()));
        try {
            MBeanServerConnection beans = JMXConnectorFactory
                    .connect(new JMXServiceURL(jvm.startLocalManagementAgent()), NO_HEARTBEAT)
                    .getMBeanServerConnection();
            return new Heap(ManagementFactory.getPlatformMXBean(beans, MemoryMXBean.class),
                    ManagementFactory.getPlatformMXBean(beans, ThreadMXBean.class));
        } finally {
            jvm.detach();
        }
    }

    /** What is left after a full collection. */
    double liveMiB() {
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed() / (1024.0 * 1024);
    }

    long allocatedBytes() {
        return threads.getTotalThreadAllocatedBytes();
    }
}
