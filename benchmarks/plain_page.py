"""The yardstick: a table, a plotly chart and a Graphviz tree, stepped by ordinary reruns."""

from pathlib import Path

import graphviz
import pandas as pd
import plotly.express as px
import streamlit as st

table = pd.read_csv(Path(__file__).parents[1] / "datasets" / "tennis.csv")
step = st.session_state.get("step", 0) + st.button("Next", shortcut="Right")
st.session_state["step"] = step

rows, chart, picture = st.columns(3)
drawn = table.sample(len(table), replace=True, random_state=step)
rows.dataframe(drawn)
chart.plotly_chart(px.bar(drawn["Outlook"].value_counts(), title=f"Step {step}."))
tree = graphviz.Digraph()
tree.node("0", f"Step {step}.")
for node in range(1, 15):
    tree.edge(str((node - 1) // 2), str(node))
picture.graphviz_chart(tree)
