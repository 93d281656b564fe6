#include "client/pictures/svg.h"

#include <fmt/core.h>

namespace pegbox::pictures {
namespace {

std::string Escape(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool markup = c == '<' || c == '>' || c == '&';
    escaped += markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string Points(std::span<const Spot> spots) {
  std::string points;
  for (const Spot& spot : spots) {
    points += fmt::format("{}{:g},{:g}", points.empty() ? "" : " ", spot.x, spot.y);
  }
  return points;
}

}  // namespace

Svg::Svg(double width, double height, std::string_view title)
    : body_(
          fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" )"
                      R"(viewBox="0 0 {0:g} {1:g}" font-family="sans-serif" text-anchor="middle">)"
                      "\n<title>{2}</title>\n"
                      R"(<rect width="{0:g}" height="{1:g}" fill="{3}"/>)"
                      "\n",
                      width, height, Escape(title), colour::kWhite)) {
  Text({width / 2, 24}, title, colour::kInk, 16);
}

void Svg::Line(Spot from, Spot to, std::string_view colour, double thickness) {
  body_ += fmt::format(
      R"(<path d="M{:g} {:g}L{:g} {:g}" stroke="{}" stroke-width="{:g}" stroke-linecap="round"/>)"
      "\n",
      from.x, from.y, to.x, to.y, colour, thickness);
}

void Svg::DashedLine(Spot from, Spot to, std::string_view colour, double thickness) {
  body_ += fmt::format(
      R"(<path d="M{:g} {:g}L{:g} {:g}" stroke="{}" stroke-width="{:g}" stroke-dasharray="5 3"/>)"
      "\n",
      from.x, from.y, to.x, to.y, colour, thickness);
}

void Svg::Path(std::span<const Spot> spots, std::string_view colour, double thickness) {
  body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:g}" )"
                       R"(stroke-linecap="round" stroke-linejoin="round"/>)"
                       "\n",
                       Points(spots), colour, thickness);
}

void Svg::DashedPath(std::span<const Spot> spots, std::string_view colour, double thickness) {
  body_ += fmt::format(
      R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{:g}" stroke-dasharray="5 3"/>)"
      "\n",
      Points(spots), colour, thickness);
}

void Svg::Polygon(std::span<const Spot> corners, std::string_view fill) {
  body_ += fmt::format(R"(<polygon points="{}" fill="{}"/>)"
                       "\n",
                       Points(corners), fill);
}

void Svg::Pill(Spot centre, double width, double height, std::string_view fill,
               std::string_view outline) {
  body_ += fmt::format(
      R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" rx="{:g}" fill="{}" stroke="{}"/>)"
      "\n",
      centre.x - width / 2, centre.y - height / 2, width, height, height / 2, fill, outline);
}

void Svg::Square(Spot corner, double side, std::string_view fill) {
  body_ += fmt::format(R"(<rect x="{0:g}" y="{1:g}" width="{2:g}" height="{2:g}" fill="{3}"/>)"
                       "\n",
                       corner.x, corner.y, side, fill);
}

void Svg::Circle(Spot centre, double radius, std::string_view fill, std::string_view outline) {
  body_ += fmt::format(R"(<circle cx="{:g}" cy="{:g}" r="{:g}" fill="{}" stroke="{}"/>)"
                       "\n",
                       centre.x, centre.y, radius, fill, outline);
}

void Svg::Text(Spot spot, std::string_view text, std::string_view colour, double size,
               Anchor anchor) {
  const std::string_view placing = anchor == Anchor::kStart ? R"( text-anchor="start")"
                                   : anchor == Anchor::kEnd ? R"( text-anchor="end")"
                                                            : "";
  // Moving the baseline centres digits in renderers that lack dominant-baseline.
  body_ += fmt::format(R"(<text x="{:g}" y="{:g}" fill="{}" font-size="{:g}"{}>{}</text>)"
                       "\n",
                       spot.x, spot.y + 0.36 * size, colour, size, placing, Escape(text));
}

}  // namespace pegbox::pictures
