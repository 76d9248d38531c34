apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
featureGates: {KubeletInUserNamespace: true}
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
oomScoreAdj: 0
resolvConf: ""
volumePluginDir: /var/lib/volume-plugins
makeIPTablesUtilChains: false
# Only the node's own processes can reach it.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
# How full the machine's disk is must not matter.
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 1Mi}
localStorageCapacityIsolation: false
# A changed Secret reaches pods this soon. The default is a minute.
syncFrequency: 5s
