# Draws solve-time.svg from the output of `./run bench --peer PROGRAM undrawn`.
# Undrawn edges, then the milliseconds that pegbox and the peer took for eight positions.
$times << END
24 0.932 1.11
26 0.979 1.54
28 1.19 1.63
30 0.996 1.57
32 1.53 6.59
34 6.31 58.5
36 26.5 296
38 289 2300
END
set terminal svg size 640,360 font "sans-serif,13" background "white"
set output "solve-time.svg"
set title "Mean time to solve a 5x5 position, one core"
set xlabel "Undrawn edges"
set ylabel "Milliseconds"
set logscale y
set grid
set key top left
plot $times using 1:($3/8) with linespoints lw 2 pt 5 lc "#9a3412" title "solver5", \
     $times using 1:($2/8) with linespoints lw 2 pt 7 lc "#1d4ed8" title "pegbox"
