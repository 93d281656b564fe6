# Draws solve-time.svg from the output of `./run bench --peer PROGRAM undrawn`.
# Undrawn edges, then the milliseconds that pegbox and the peer took for eight positions.
$times << END
24 0.968 0.809
26 1.07 0.789
28 1.55 1.83
30 1.49 1.91
32 1.39 7.38
34 6.94 91.1
36 21.2 285
38 236 2680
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
