# Draws calibration.svg from the figures that `./run bench judgement` prints:
#
#   cd docs/images && gnuplot calibration.gnuplot

# The chance that was said, the share that was won, and that share's 95% interval, in percent.
$undrawn40 << END
8 4 2 6
29 28 21 36
50 48 40 57
71 77 70 83
93 97 95 98
END
$undrawn42 << END
8 6 3 11
27 11 5 26
51 48 29 67
71 75 58 87
95 99 95 100
END

set terminal svg size 520,440 font "sans-serif,13" background "white"
set output "calibration.svg"
set xlabel "Estimated chance of a win (%)"
set ylabel "Wins under best play (%)"
set xrange [0:100]
set yrange [0:100]
set grid linecolor "#dddddd" linetype 1
set key top left reverse Left
plot x title "Exact agreement" linecolor "#888888" dashtype 2, \
  $undrawn40 with yerrorlines title "40 undrawn, 5 ms" linecolor "#1f5fa8" pointtype 7, \
  $undrawn42 with yerrorlines title "42 undrawn, 50 ms" linecolor "#b8500f" pointtype 5
