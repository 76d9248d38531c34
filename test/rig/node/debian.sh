# Unpacks a node's packages into the folder $1, with those libraries of theirs that the machine lacks.
# Installing them instead would start containerd and a registry on the machine itself.
packages='busybox-static conntrack containerd containernetworking-plugins docker-registry iproute2 iptables runc tini'

umask 022
mkdir -p "$1/apt/lists/partial" "$1/apt/archives/partial"
cd "$1"
apt() { apt-get --quiet=2 -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o APT::Sandbox::User=root -o Debug::NoLocking=true "$@"; }
apt update
apt install --download-only --reinstall --no-install-recommends $packages
for package in apt/archives/*.deb; do dpkg --extract "$package" .; done
rm -r apt
for program in iptables iptables-save iptables-restore; do ln -s xtables-nft-multi "usr/sbin/$program"; done
