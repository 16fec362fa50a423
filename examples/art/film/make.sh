#!/usr/bin/env bash
# Makes the clips and voices of ../../film/lighthouse.axi. `./x art` runs it. It needs espeak-ng, and an ffmpeg with
# librsvg, x264 and LAME, as Debian's has.
#
# shots.svg.in and props.svg.in are SVG in which {…} is an awk expression of `t`, the seconds since the clip began.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
film=../../film
fps=25
for tool in ffmpeg espeak-ng; do
  command -v $tool >/dev/null || { echo "$0: the film's clips and voices need $tool, which is not on PATH" >&2 && exit 2; }
done
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

encode() { ffmpeg -nostdin -loglevel error -y "${@:1:$#-1}" -map_metadata -1 -bitexact "${!#}"; }

# Prints the SVG of one shot, with the dictionary's characters standing on their origins.
drawing_of() {
  echo '<svg xmlns="http://www.w3.org/2000/svg" width="960" height="540" stroke="#2a1f3a" stroke-width="4"'
  echo '  stroke-linejoin="round" stroke-linecap="round"><defs>'
  for name in man cat gull; do
    sed -e "s/<g id=\"/&$name-/" -e "s/^<svg.*/<g id=\"$name\" transform=\"translate(-140 -276)\">/" \
      -e 's|^</svg>|</g>|' "../characters/$name.svg"
  done
  cat props.svg.in
  echo '</defs>'
  sed -n "/^<g id=\"$1\"/,/^<\/g>/p" shots.svg.in
  echo '</svg>'
}

# Turns a drawing into awk statements that print it.
statements() {
  awk -F '[{}]' '{
    for (i = 1; i <= NF; i++) {
      if (i % 2 == 1) gsub(/"/, "\\\"", $i)
      printf (i % 2 == 1 ? "printf \"%%s\", \"%s\" >file; " : "printf \"%%s\", (%s) >file; "), $i
    }
    print "print \"\" >file"
  }'
}

make_clip() {
  local tag=$1 frames=$2
  cat >"$scratch/draw.awk" <<END
function abs(x) { return x < 0 ? -x : x }
# Swings between -1 and 1.
function wave(period) { return sin(2 * atan2(0, -1) * t / period) }
# Eases from 0 to 1 between two times.
function ramp(from, to,  x) { x = t < from ? 0 : t > to ? 1 : (t - from) / (to - from); return x * x * (3 - 2 * x) }
BEGIN { for (frame = 0; frame < $frames; frame++) {
  t = frame / $fps; file = "$scratch/$tag-" frame ".svg"
  $(drawing_of "$tag" | statements)
  close(file)
} }
END
  LC_ALL=C awk -f "$scratch/draw.awk"
  encode -framerate $fps -i "$scratch/$tag-%d.svg" -vf scale=out_color_matrix=bt709 -pix_fmt yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 \
    -c:v libx264 -preset slow -tune animation -crf 27 -movflags +faststart "$film/clips/$tag.mp4"
}

make_voice() {
  local speaker=$1 file=$2 line=$3
  mkdir -p "$(dirname "$file")"
  espeak-ng -v "$speaker" -s 170 -p 35 -z -w "$scratch/voice.wav" "$line"
  encode -i "$scratch/voice.wav" -c:a libmp3lame -b:a 32k "$file"
}

mkdir -p "$film/clips"
sed -n 's/^<g id="\(.*\)" data-frames="\(.*\)">/\1 \2/p' shots.svg.in | while read -r tag frames; do
  make_clip "$tag" "$frames"
done
sed -n 's/.*"\(voices\/[^"]*\)" *"\([^"]*\)".*/\1 \2/p' "$film/lighthouse.axi" | while read -r file line; do
  make_voice en-gb-x-rp "$film/$file" "$line"
  french=$(grep -FxA1 "msgid \"$line\"" "$film/lighthouse.fr.po" | sed -n 's/^msgstr "\(.*\)"/\1/p')
  make_voice fr "$film/voices/fr/${file##*/}" "$french"
done
