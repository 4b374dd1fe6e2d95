<FlowMonitor>
    <Flow flowId="5" timeFirstTxPacket="+1e+08ns" timeFirstRxPacket="+1.04e+08ns" timeLastTxPacket="+1.06693e+09ns" timeLastRxPacket="+1.07e+09ns" delaySum="+1.88457e+09ns" jitterSum="+2.11071e+08ns" lastDelay="+3.07042e+06ns" txBytes="128276" rxBytes="128276" txPackets="236" rxPackets="236" lostPackets="0" timesForwarded="236"/>
    <Flow flowId="7" timeFirstTxPacket="+1.04e+08ns" timeFirstRxPacket="+1.15929e+08ns" timeLastTxPacket="+1.055e+09ns" timeLastRxPacket="+1.06693e+09ns" delaySum="+1.39465e+09ns" jitterSum="+2.59892e+07ns" lastDelay="+1.19296e+07ns" txBytes="6140" rxBytes="6140" txPackets="118" rxPackets="118" lostPackets="0" timesForwarded="118"/>
    <Flow flowId="8" timeFirstTxPacket="+1.04e+08ns" timeFirstRxPacket="+1.08e+08ns" timeLastTxPacket="+1.048e+09ns" timeLastRxPacket="+1.052e+09ns" delaySum="+9.48e+08ns" jitterSum="+0ns" lastDelay="+4e+06ns" txBytes="243636" rxBytes="243636" txPackets="237" rxPackets="237" lostPackets="0" timesForwarded="237"/>
    <Flow flowId="8" sourceAddress="1.0.0.2" destinationAddress="7.0.0.3" protocol="17" sourcePort="49154" destinationPort="5000"/>
    <Flow flowId="5" sourceAddress="1.0.0.2" destinationAddress="7.0.0.5" protocol="6" sourcePort="49153" destinationPort="5000"/>
    <Flow flowId="7" sourceAddress="7.0.0.5" destinationAddress="1.0.0.2" protocol="6" sourcePort="5000" destinationPort="49153"/>
</FlowMonitor>
